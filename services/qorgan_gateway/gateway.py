"""What HTTP routes and sockets share."""

from qorgan_gateway.callers import Callers
from qorgan_gateway.limits import Limiter
from qorgan_gateway.match_views import MatchViews
from qorgan_gateway.sockets.roster import Roster
from qorgan_gateway.sockets.watches import Watches
from qorgan_runtime.courier import Courier
from qorgan_runtime.database import Pool
from qorgan_runtime.service import Service


class Gateway:
    def __init__(self, service: Service, play_db: Pool) -> None:
        """Play has its own connections, so that no export or search can keep it waiting."""
        self.service = service
        self.limiter = Limiter(enabled=service.settings.rate_limits == "on")
        self.callers = Callers(service, play_db)
        self.roster = Roster(service, self.callers)
        self.watches = Watches(play_db, lambda frame: self.courier.acknowledge(frame))
        self.matches = MatchViews(service, play_db)
        self.courier: Courier = Courier(service, self.watches.deliver)
