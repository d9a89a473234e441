"""`convert`: the value of a quantity, or of an expression over quantities, in another unit."""


