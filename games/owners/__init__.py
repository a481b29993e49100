"""What belongs to a guest or an account: handing it over, downloading it, erasing it."""
