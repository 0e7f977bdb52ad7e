//! A TCP connection, with or without TLS, that hides from the driver any request that `require_auth` forbids.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_postgres::Socket;
use tokio_postgres::tls::{ChannelBinding, MakeTlsConnect, TlsStream};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::either::Either;

use super::require_auth::{Methods, REQUEST_LENGTH};

pub(super) type Transport = Either<Socket, Box<<MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>>;

pub(crate) struct Stream {
    transport: Transport,
    /// Until the database's first message has been judged.
    methods: Option<Arc<Methods>>,
    first_bytes: Vec<u8>,
}

impl Stream {
    pub(super) fn new(transport: Transport, methods: Option<Arc<Methods>>) -> Self {
        Self { transport, methods, first_bytes: Vec::new() }
    }
}

impl AsyncRead for Stream {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let (this, before) = (self.get_mut(), buffer.filled().len());
        ready!(Pin::new(&mut this.transport).poll_read(context, buffer))?;
        if let Some(methods) = &this.methods {
            this.first_bytes.extend(&buffer.filled()[before..]);
            if let Some(start) = this.first_bytes.first_chunk::<REQUEST_LENGTH>() {
                methods.check(*start).inspect_err(|_| buffer.set_filled(before))?;
                this.methods = None;
            }
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Stream {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.transport).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.transport).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.transport).poll_shutdown(context)
    }
}

impl TlsStream for Stream {
    fn channel_binding(&self) -> ChannelBinding {
        match &self.transport {
            Either::Left(_) => ChannelBinding::none(),
            Either::Right(encrypted) => encrypted.channel_binding(),
        }
    }
}
