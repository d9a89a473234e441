# quicktions ships no types. Its Fraction has the interface of the standard one.
from fractions import Fraction as Fraction  # noqa: TID251
