"""A clock by which a busy machine is as quick as an idle one."""


class Ticking:
    """Moves on by `seconds` each time that it is read. It can be sent to a worker process."""

    def __init__(self, seconds):
        self.seconds, self.now = seconds, 0

    def __call__(self):
        self.now += self.seconds
        return self.now
