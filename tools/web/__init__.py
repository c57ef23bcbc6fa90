"""Turns the linked WebAssembly modules into the assets and the generated API of the npm package."""
