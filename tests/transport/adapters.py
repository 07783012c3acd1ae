"""A machine's network adapters, faked."""

import ifaddr


def plug_in(monkeypatch, *described):
    """Each is like "wlan0 192.168.1.5/24", and may have more addresses."""

    def ip(name, text):
        address, bits = text.split("/")
        return ifaddr.IP((address, 0, 0) if ":" in address else address, int(bits), name)

    adapters = [
        ifaddr.Adapter(name, name, [ip(name, each) for each in addresses])
        for name, *addresses in map(str.split, ("lo 127.0.0.1/8 ::1/128", *described))
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
