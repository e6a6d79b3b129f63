import socket

import pytest


def test_nothing_can_leave_the_machine():
    with pytest.raises(pytest.fail.Exception, match="tried to reach"):
        socket.getaddrinfo("example.invalid", 443, flags=socket.AI_NUMERICHOST)
