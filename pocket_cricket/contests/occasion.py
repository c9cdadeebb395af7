"""Every kind of match. base.py has the questions that each answers."""

from .everyone import EveryoneInnings
from .finishes import FamousFinish
from .friendly import Friendly
from .guest import GuestInnings
from .super_over import SuperOver
from .tour import TourMatch
from .urn import UrnMatch

Occasion = Friendly | UrnMatch | FamousFinish | EveryoneInnings | TourMatch | GuestInnings | SuperOver
