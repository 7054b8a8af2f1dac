"""Reviews of finished matches."""

from qorgan_client.http import Api


class ReviewApi(Api):
    pass
