"""Asks for what takes time to find out, and keeps the answers: solved games and saved matches."""

from collections import Counter
from collections.abc import Callable

from pocket_cricket.common.messages import Answer, Browse, Fetch, Question, Solve
from pocket_cricket.computer.odds import Odds, solver_key
from pocket_cricket.engine.rules import Rules
from pocket_cricket.table.scoresheet import Scoresheet

SOLUTIONS_KEPT = 2
TRIES = 3


class Queries:
    """A cache of answers. Each look-up sends its question once, and returns None until the answer comes."""

    def __init__(self, request: Callable[[Question], None], keeps_solutions: bool) -> None:
        self.changes = 0  # how many times the answers have changed
        self._request = request
        self._keeps_solutions = keeps_solutions  # between matches; for a phone, the server keeps them
        self._answers: dict[Question, object] = {}
        self._awaited: set[Question] = set()
        self._failures: Counter[Question] = Counter()

    def odds(self, rules: Rules) -> Odds | None:
        answer = self._ask(Solve(solver_key(rules)))
        return answer if isinstance(answer, Odds) else None

    def is_solving(self, rules: Rules) -> bool:
        return Solve(solver_key(rules)) in self._awaited

    def sheets(self, question: Browse | Fetch) -> list[Scoresheet] | None:
        answer = self._ask(question)
        return answer if isinstance(answer, list) else None

    def failed(self, question: Question) -> bool:
        return self._failures[question] >= TRIES

    def take(self, answer: Answer) -> None:
        self.changes += 1
        if answer.value is None:
            self._failures[answer.question] += 1
            if not self.failed(answer.question):
                self._request(answer.question)
                return
        else:
            del self._failures[answer.question]
        self._awaited.discard(answer.question)
        self._answers[answer.question] = answer.value
        solved = [question for question in self._answers if isinstance(question, Solve)]
        for stale in solved[:-SOLUTIONS_KEPT]:
            del self._answers[stale]

    def forget(self, question: Question) -> None:
        """Drop the answer, or stop waiting for it. The next look-up asks again."""
        self.changes += 1
        self._awaited.discard(question)
        self._answers.pop(question, None)

    def refresh(self) -> None:
        """Forget the saved matches, which may have changed, and any failure, which may not recur."""
        self.changes += 1
        self._failures.clear()
        kept = self._answers if self._keeps_solutions else {}
        self._answers = {question: answer for question, answer in kept.items() if isinstance(answer, Odds)}

    def _ask(self, question: Question) -> object:
        if question not in self._answers and question not in self._awaited:
            self._awaited.add(question)
            self._request(question)
        return self._answers.get(question)
