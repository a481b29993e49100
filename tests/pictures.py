"""Pictures that are costly to decode."""

# A lossless WebP of 8000×8000 black pixels, in 38 bytes.
TINY_AND_HUGE = bytes.fromhex(
    "524946461e000000574542505650384c120000002f3fdfcf0788880800000000000000000000"
)
