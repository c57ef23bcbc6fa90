# Shortcuts that install what is missing, then call CMake. See docs/building.md.

SCENE ?= pile:1k
JOBS ?= $(shell nproc)
CMAKE_FLAGS ?=
WEB_FLAGS ?=
SURFACE_FLAGS ?=
# `make test SETUP=:` installs nothing.
SETUP ?= scripts/setup --keep-going

configure = cmake --preset release --log-level=NOTICE $(CMAKE_FLAGS)
build = cmake --build --preset release --parallel $(JOBS)
test = ctest --preset release --parallel $(JOBS)

.PHONY: all run test test-gpu bench web test-web bench-web lab reference surface test-from-git lint format clean
.NOTPARALLEL:

all:
	@$(SETUP) core tests meshes gpus python
	$(configure)
	$(build)

# Where no window can open, it leaves an animation that any glTF viewer plays.
run:
	@$(SETUP) core tests meshes gpus
	$(configure)
	$(build) --target bin/cairn cairn_importers
	build/bin/cairn run $(SCENE)
	build/bin/cairn view $(SCENE) || build/bin/cairn bake $(SCENE) -o build/scene.glb

test: all
	$(test)

test-gpu: all
	CAIRN_TEST_REQUIRE=gpu build/bin/device_tests --gtest_brief=1 --gtest_filter='Opening.Finds*'
	CAIRN_TEST_LARGE=1 $(test)

bench:
	@$(SETUP) core tests meshes gpus jolt
	$(configure)
	$(build) --target bin/cairn bin/peer-jolt
	build/bin/cairn bench --peer build/bin/peer-jolt

web:
	@$(SETUP) core webgpu web
	cmake --preset web --log-level=NOTICE $(WEB_FLAGS)
	cmake --build --preset web --parallel $(JOBS)

test-web: web
	@$(SETUP) browser
	npm test --prefix bindings/web

bench-web: web
	@$(SETUP) browser
	node bindings/web/bench/run.js

lab: web
	npm run lab --prefix bindings/web

reference:
	@$(SETUP) reference
	mkdir -p build/reference
	doxygen docs/Doxyfile

# `make surface SURFACE_FLAGS=--add` records what is new.
surface: all web reference
	.deps/python/bin/python -B -m tools.surface $(SURFACE_FLAGS)

test-from-git:
	@$(SETUP) core tests python packages
	$(configure)
	cd tests/install && python3 -B -m unittest -v test_from_git

# TypeScript is checked against the generated API.
lint: web
	@$(SETUP) core tests lint python
	$(configure)
	JOBS=$(JOBS) scripts/lint

format:
	@$(SETUP) lint
	scripts/lint --format

clean:
	rm -rf build build-debug build-sanitizers build-tsan build-wheel build-web bindings/web/assets bindings/web/dist
