"""Draws the table of devices in docs/performance.md as docs/images/performance.png. Needs Matplotlib."""

from pathlib import Path

from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parent.parent / "docs"
COLORS = {"CUDA": "#1b7f5c", "WebGPU": "#6cc5a1", "CPU, 16 threads": "#4d7fc4", "PhysX on the GPU": "#a0a0a0"}


def read_table(page: str) -> list[dict[str, str]]:
    section = page.split("## Devices")[1].split("\n## ")[0]
    lines = [line.strip("|") for line in section.splitlines() if line.startswith("|")]
    head, _, *rows = [[cell.strip(" `") for cell in line.split("|")] for line in lines]
    return [dict(zip(head, row, strict=True)) for row in rows]


def draw(rows: list[dict[str, str]]) -> Figure:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    axes = figure.subplots()
    width = 0.85 / len(COLORS)
    for place, (column, color) in enumerate(COLORS.items()):
        measured = {
            i + (place + 0.5) * width - 0.425: row[column] for i, row in enumerate(rows) if row[column]
        }
        bars = axes.bar(
            list(measured), [float(ms) for ms in measured.values()], width, color=color, label=column
        )
        axes.bar_label(bars, list(measured.values()), fontsize=7)
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set_ylabel("Milliseconds a step; less is better")
    axes.set_xticks(range(len(rows)), [row["Scene"] for row in rows])
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left", title="PhysX was measured separately")
    return figure


if __name__ == "__main__":
    table = read_table((DOCS / "performance.md").read_text(encoding="utf-8"))
    draw([row for row in table if row["PhysX on the GPU"]]).savefig(DOCS / "images/performance.png", dpi=100)
