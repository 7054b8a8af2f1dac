"""Reports, and the operator's view of a match."""

from qorgan_client.http import Api


class DisputesApi(Api):
    pass
