"""Exact primality, with bounded work."""

import math
from typing import Final

# No composite number below _PROVEN_BELOW passes the Miller-Rabin test for all of these bases
# (Sorenson and Webster, "Strong pseudoprimes to twelve prime bases", 2017).
_BASES: Final = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_PROVEN_BELOW: Final = 3_317_044_064_679_887_385_961_981
_MOST_BITS: Final = 512
_LARGEST_TRIAL: Final = 1000
_MULTIPLE_OF_ALL_TRIALS: Final = math.lcm(*range(2, _LARGEST_TRIAL))


def small_factor(number: int) -> int:
    """The least proper factor of `number` if it is a small one, else 0."""
    shared = math.gcd(number, _MULTIPLE_OF_ALL_TRIALS)  # so that a long number is divided only once
    for divisor in range(2, _LARGEST_TRIAL):
        if divisor * divisor > number:
            break
        if shared % divisor == 0:
            return divisor
    return 0


def is_prime(number: int) -> bool | None:
    """None for a number so large that it could be proved neither prime nor composite."""
    if number < 2 or small_factor(number):
        return False
    if number < _LARGEST_TRIAL * _LARGEST_TRIAL:
        return True
    if number.bit_length() > _MOST_BITS:
        return None
    if any(_is_witness(base, number) for base in _BASES):
        return False
    return True if number < _PROVEN_BELOW else None


def _is_witness(base: int, number: int) -> bool:
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    power = pow(base, (number - 1) >> twos, number)
    if power == 1:
        return False
    for _ in range(twos):
        if power == number - 1:
            return False
        power = power * power % number
    return True
