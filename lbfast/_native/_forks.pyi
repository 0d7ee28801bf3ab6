from threading import RLock

class ForkSafeLock:
    def current(self) -> RLock: ...
