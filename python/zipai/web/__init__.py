"""The browser game. It reaches the engine only through the public API, as any application can."""
