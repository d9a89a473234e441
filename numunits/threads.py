"""The package's one lock, which a fork waits for.

A forked child has only the thread that forked. Whatever another thread held at that moment, a lock or a half-imported
module, would stay so for good. So every late import, and each use of a cache that cannot be shared, takes this lock.
"""

import os
import threading
from typing import Final

LOCK: Final = threading.RLock()

if hasattr(os, "register_at_fork"):  # Windows cannot fork
    os.register_at_fork(before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release)
