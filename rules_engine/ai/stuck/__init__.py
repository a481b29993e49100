"""The computer where a stuck player covers a card or is given one.

`masks` and `policy` are plain Python, which Normal runs as it is and `jit` compiles for Hard.
"""
