from collections.abc import Sequence
from typing import Generic, TypeVar, type_check_only

from .aliases import Closing, Current, Facts, FilePath
from .devices import Stream

_T_co = TypeVar("_T_co", covariant=True)

@type_check_only
class Timing:
    """In seconds."""

    @property
    def median(self) -> float: ...
    @property
    def min(self) -> float: ...
    @property
    def max(self) -> float: ...
    @property
    def mean(self) -> float: ...
    @property
    def spread(self) -> float: ...
    @property
    def runs(self) -> int: ...
    @property
    def times(self) -> Sequence[float]: ...

@type_check_only
class Profile:
    @property
    def rows(self) -> Sequence[Facts]: ...
    @property
    def total(self) -> float: ...
    @property
    def wall(self) -> float: ...
    def save(self, path: FilePath) -> None:
        """Writes a trace, as JSON that Perfetto opens."""

@type_check_only
class Graph(Closing, Generic[_T_co]):
    @property
    def dot(self) -> str: ...
    @property
    def native(self) -> bool: ...
    def __call__(self, *, stream: Stream | None = None) -> _T_co:
        """Replays the recorded work, and gives what the recorded function gave."""
    def close(self) -> None:
        """Releases the graph's temporaries."""

@type_check_only
class Concurrent(Current):
    @property
    def dot(self) -> str: ...
