"""Worker processes, which run plugin bots, and the code that supervises them."""
