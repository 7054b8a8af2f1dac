"""HTTP, WebSocket, the player's page and the operator's console."""
