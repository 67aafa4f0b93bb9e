"""What goes wrong with a backup, in words for its operator."""


class BackupError(Exception):
    """Its message names the cause, and never quotes a password or a row."""


class Damaged(BackupError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The backup is cut short or damaged: {cause}.")


class Foreign(BackupError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"This is not a file that `liarsdice backup` wrote: {cause}.")
