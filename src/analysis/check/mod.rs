//! Measurement against prediction.
