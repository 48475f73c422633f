"""The hot core, which Numba compiles. It works on integers, and on arrays that its callers make."""
