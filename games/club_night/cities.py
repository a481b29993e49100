"""The menu of time zones: well-known cities, in place of the database's six hundred names."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.zones import zone_named
from games.club_night.zones import offset_at

CITIES = {
    "Pacific/Pago_Pago": _("Pago Pago"),
    "Pacific/Honolulu": _("Honolulu"),
    "America/Anchorage": _("Anchorage"),
    "America/Los_Angeles": _("Los Angeles"),
    "America/Denver": _("Denver"),
    "America/Phoenix": _("Phoenix"),
    "America/Chicago": _("Chicago"),
    "America/Mexico_City": _("Mexico City"),
    "America/New_York": _("New York, Toronto"),
    "America/Bogota": _("Bogotá, Lima"),
    "America/Halifax": _("Halifax"),
    "America/Caracas": _("Caracas, La Paz"),
    "America/Santiago": _("Santiago"),
    "America/St_Johns": _("St John’s"),
    "America/Sao_Paulo": _("São Paulo, Buenos Aires"),
    "America/Nuuk": _("Nuuk"),
    "Atlantic/Azores": _("Azores"),
    "Atlantic/Cape_Verde": _("Cape Verde"),
    "UTC": _("Accra, Reykjavík"),
    "Europe/London": _("London, Lisbon"),
    "Africa/Casablanca": _("Casablanca"),
    "Europe/Paris": _("Paris, Berlin, Rome"),
    "Africa/Lagos": _("Lagos"),
    "Europe/Helsinki": _("Helsinki, Kyiv, Athens"),
    "Africa/Cairo": _("Cairo"),
    "Asia/Jerusalem": _("Jerusalem"),
    "Africa/Johannesburg": _("Johannesburg"),
    "Europe/Istanbul": _("Istanbul, Moscow, Nairobi"),
    "Asia/Tehran": _("Tehran"),
    "Asia/Dubai": _("Dubai"),
    "Asia/Kabul": _("Kabul"),
    "Asia/Karachi": _("Karachi, Tashkent"),
    "Asia/Kolkata": _("Delhi, Mumbai"),
    "Asia/Kathmandu": _("Kathmandu"),
    "Asia/Dhaka": _("Dhaka"),
    "Asia/Yangon": _("Yangon"),
    "Asia/Bangkok": _("Bangkok, Jakarta"),
    "Asia/Shanghai": _("Beijing, Singapore, Perth"),
    "Asia/Tokyo": _("Tokyo, Seoul"),
    "Australia/Darwin": _("Darwin"),
    "Australia/Adelaide": _("Adelaide"),
    "Australia/Brisbane": _("Brisbane"),
    "Australia/Sydney": _("Sydney, Melbourne"),
    "Pacific/Noumea": _("Nouméa"),
    "Pacific/Fiji": _("Fiji"),
    "Pacific/Auckland": _("Auckland"),
    "Pacific/Apia": _("Samoa, Tonga"),
}


def menu(chosen: str) -> list[tuple[str, str]]:
    """From west to east. `chosen` is among them, wherever it is."""
    now = timezone.now()
    cities = {chosen: chosen.rpartition("/")[2].replace("_", " "), **CITIES}
    offsets = {zone: offset_at(zone_named(zone), now) for zone in cities}
    zones = sorted(cities, key=offsets.__getitem__)
    return [(zone, f"{cities[zone]} ({_written(offsets[zone])})") for zone in zones]


def _written(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "-" if offset < timedelta() else "+"
    return f"UTC{sign}{hours}:{minutes:02}" if minutes else f"UTC{sign}{hours}"
