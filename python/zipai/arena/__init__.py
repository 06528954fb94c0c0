"""Games and tournaments between bots."""

import zipai._released_names  # noqa: F401
