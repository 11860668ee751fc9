"""Graph: the associations and entity timelines of the scopes in use."""

from memwell._actors.follower import Follower
from memwell._working.neighbours import Neighbours


class Graph(Follower[Neighbours]):
    name = "graph"

    def cold(self) -> Neighbours:
        return Neighbours()
