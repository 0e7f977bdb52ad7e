//! The rules of Ludo, and the server that plays them.
