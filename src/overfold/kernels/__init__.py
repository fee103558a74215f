"""What compiled code is built from: the compiler's settings, array types and vector primitives."""
