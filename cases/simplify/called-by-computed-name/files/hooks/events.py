class Events:
    def handle(self, event):
        handler = getattr(self, f"_on_{event['type']}", self._ignore)
        return handler(event)

    def _on_push(self, event):
        return f"build {event['ref']}"

    def _on_release(self, event):
        return f"publish {event['tag']}"

    def _on_ping(self, event):
        return "pong"

    def _ignore(self, event):
        return None
