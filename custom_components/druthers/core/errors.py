"""The root of every error that the core raises."""


class DruthersError(Exception):
    """Something wrong with the input, as a kind and its facts.

    `key` names the kind and `facts` fill its message, so that Home Assistant can translate it.
    `template` is the same message in English, for the library and the command line.
    """

    key: str
    template: str

    def __init__(self, **facts: object) -> None:
        self.facts = {name: str(fact) for name, fact in facts.items()}
        super().__init__(self.template.format(**self.facts))

    def __reduce__(self) -> tuple[object, ...]:
        """Let it cross to another process, which would otherwise call `__init__` with the message."""
        return Exception.__new__, (type(self), *self.args), self.__dict__
