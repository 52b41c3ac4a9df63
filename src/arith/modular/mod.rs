//! Arithmetic modulo word-size primes.
