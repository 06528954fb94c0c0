"""The browser game. It uses the engine only through the public API, as any application can."""
