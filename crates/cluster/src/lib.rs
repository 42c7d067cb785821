//! A contest's series spread over NATS JetStream.
