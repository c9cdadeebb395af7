"""What one server will put up with. docs/protocol.md lists these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    connections: int = 5000
    connections_an_address: int = 300
    rooms: int = 2500
    rooms_an_address: int = 200
    phones: int = 500
    saved_phones: int = 20_000
    knocks: int = 8
    messages_at_once: int = 100
    messages_a_second: float = 25
    wrong_codes_at_once: int = 60
    wrong_codes_a_second: float = 0.2
