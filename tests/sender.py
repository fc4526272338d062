"""The simulated table as a camera that sends its frames by HTTP."""

import cv2

from tests.gestures import Tray


def jpeg_of(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def push(client, jpeg, seconds, **more):
    return client.post(f"/api/frames?seconds={seconds}", data=jpeg, content_type="image/jpeg", **more)


class Sender(Tray):
    def __init__(self, client):
        super().__init__(self._send)
        self._client, self.answers = client, []

    def _send(self, picture, seconds):
        response = push(self._client, jpeg_of(picture), seconds)
        assert response.status_code == 200, response.json
        self.answers.append(response.json)
