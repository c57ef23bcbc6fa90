/** The keys that the present scene heeds, on the keyboard and as buttons for a touch screen. */
export class Keys {
    #codes: readonly string[] = [];
    readonly #held = new Set<string>();
    readonly #struck = new Set<string>();

    constructor(private readonly panel: HTMLElement) {
        const aliases: Record<string, string> = {
            KeyW: "ArrowUp",
            KeyA: "ArrowLeft",
            KeyS: "ArrowDown",
            KeyD: "ArrowRight",
        };
        const onKey = (event: KeyboardEvent): void => {
            const code = aliases[event.code] ?? event.code;
            const isDown = event.type === "keydown";
            if (!this.#codes.includes(code) || (isDown && (event.ctrlKey || event.metaKey))) return;
            event.preventDefault();
            if (!event.repeat) this.#set(code, isDown);
        };
        addEventListener("keydown", onKey);
        addEventListener("keyup", onKey);
        addEventListener("blur", () => this.#held.clear());
    }

    offer(captions: Record<string, string>): void {
        this.#codes = Object.keys(captions);
        this.#held.clear();
        this.#struck.clear();
        const buttons = Object.entries(captions).map(([code, caption]) => {
            const button = Object.assign(document.createElement("button"), {
                textContent: caption,
                tabIndex: -1,
            });
            button.onpointerdown = () => this.#set(code, true);
            button.onpointerup = button.onpointerleave = () => this.#set(code, false);
            return button;
        });
        this.panel.replaceChildren(...buttons);
    }

    isHeld(code: string): boolean {
        return this.#held.has(code);
    }

    /** 1, -1 or 0. */
    axis(plus: string, minus: string): number {
        return Number(this.isHeld(plus)) - Number(this.isHeld(minus));
    }

    /** Whether it went down since this was last asked. */
    wasStruck(code: string): boolean {
        return this.#struck.delete(code);
    }

    #set(code: string, isDown: boolean): void {
        this.#held[isDown ? "add" : "delete"](code);
        if (isDown) this.#struck.add(code);
    }
}

export const arrows = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };
