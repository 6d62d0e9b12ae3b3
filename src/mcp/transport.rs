//! Carries the messages over standard input and output.

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;

/// It drops each message that is a reply. This server asks nothing, and the SDK would end at an early one.
struct WithoutReplies<T>(T);

pub fn standard_streams() -> impl Transport<RoleServer> {
    let (input, output) = rmcp::transport::stdio();
    WithoutReplies(AsyncRwTransport::new_server(input, output))
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for WithoutReplies<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Self::Error>> + Send + 'static {
        self.0.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            match self.0.receive().await? {
                ClientJsonRpcMessage::Response(_) | ClientJsonRpcMessage::Error(_) => {}
                message => return Some(message),
            }
        }
    }

    async fn close(&mut self) -> Result<(), Self::Error> {
        self.0.close().await
    }
}
