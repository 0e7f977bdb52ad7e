//! A client's socket, which notes whether its peer takes what it is sent, and ends when told to.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::activity::{Activity, Ending};
use super::registry::Connections;

pub(in crate::http) struct Socket {
    stream: TcpStream,
    pub activity: Arc<Activity>,
    connections: Arc<Connections>,
    id: u64,
    /// Once the peer has closed its side, actix-web stops polling the reply. A stream that was loading a page would keep
    /// other streams waiting for it, so such a connection is cut off as soon as it takes no more.
    peer_has_closed: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, connections: Arc<Connections>) -> Self {
        let activity = Arc::new(Activity::new());
        Self { id: connections.add(Arc::clone(&activity)), stream, activity, connections, peer_has_closed: false }
    }

    fn cut_off<T>(&self) -> Poll<io::Result<T>> {
        // Or the kernel would go on holding what is unsent.
        self.stream.set_zero_linger().ok();
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn write(
        &mut self,
        context: &mut Context,
        write: impl FnOnce(Pin<&mut TcpStream>, &mut Context) -> Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        let written = write(Pin::new(&mut self.stream), context);
        let mut state = self.activity.state();
        if written.is_ready() {
            state.note_written();
        } else if state.ending == Some(Ending::Now) || self.peer_has_closed {
            return self.cut_off();
        } else {
            state.note_stall();
            state.waker.clone_from(context.waker());
        }
        written
    }
}

impl AsyncRead for Socket {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        self.peer_has_closed |= read.is_ready() && room > 0 && buffer.remaining() == room;
        let mut state = self.activity.state();
        match state.ending {
            Some(Ending::Now) => return self.cut_off(),
            _ if read.is_ready() => state.note_traffic(),
            // Reading nothing tells the HTTP layer that the connection is over.
            Some(Ending::WhenIdle) if state.is_idle() => return Poll::Ready(Ok(())),
            _ => state.waker.clone_from(context.waker()),
        }
        read
    }
}

impl AsyncWrite for Socket {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.write(context, |stream, context| stream.poll_write(context, bytes))
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.write(context, |stream, context| stream.poll_write_vectored(context, slices))
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.connections.remove(self.id);
    }
}
