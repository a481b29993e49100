"""From a seat's `View` to HTML, for live play, replays and the guide alike."""
