"""An embedding model behind /v1/embeddings."""

from __future__ import annotations

import math
import threading
from typing import Any

from pqalib.errors import ServiceError
from pqalib.models.api.endpoint import Endpoint
from pqalib.models.api.faults import Fault
from pqalib.models.embeddings import Embedded, Embedder
from pqalib.models.prices import Price, listed_price

# A text that is rejected this often before any succeeds shows a fault of every request.
_REJECTIONS_BEFORE_STOPPING = 5


class ApiEmbedder(Embedder):
    def __init__(
        self,
        model: str,
        *,
        name: str | None = None,
        revision: str | None = None,
        price: Price | None = None,
        batch_size: int = 10,  # some services take no more
        base_url: str | None = None,
        api_key_env: str | None = None,
        timeout: float = 60,
        max_retries: int = 5,
    ) -> None:
        self._endpoint = Endpoint(base_url, api_key_env, timeout, max_retries)
        price = price or listed_price(model, self._endpoint.url)
        super().__init__(f"openai:{model}", name or model, price, batch_size)
        self._model, self._revision = model, revision
        self._rejections = 0.0
        self._lock = threading.Lock()

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "endpoint": self._endpoint.url}

    def _identity(self) -> dict[str, Any]:
        where = {"revision": self._revision} if self._revision else {"endpoint": self._endpoint.url}
        return {"id": self.id, **where}

    def _embed(self, texts: list[str]) -> Embedded:
        outcome = self._endpoint.embed(self._model, texts)
        with self._lock:
            if not isinstance(outcome, Fault):
                self._rejections = -math.inf
                return Embedded(outcome["vectors"], outcome["usage"])
            self._rejections += outcome.kind == "request" and len(texts) == 1
            if self._rejections >= _REJECTIONS_BEFORE_STOPPING:
                raise ServiceError(f"{self.name} rejects every request: {outcome.message}")
        return Embedded(detail=outcome.message, is_rejected=outcome.kind not in ("rate", "passing"))
