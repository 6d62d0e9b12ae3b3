//! Takes the client's requests, and hands the calls of tools to the thread that has the APIs.

use std::sync::mpsc::Sender;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::oneshot;

use super::paging::Answer;
use super::request::Request;
use super::tools;

const INSTRUCTIONS: &str = "This server knows the Kubernetes APIs that this team runs, \
    in the releases that it runs. Trust it over what you remember of those APIs. \
    To write a manifest, look for the kind and its fields with `find`, read about them with `explain`, \
    start from `example`, and check the result with `validate`. \
    Before an upgrade, ask `changes` what it breaks.";

pub struct Handler {
    pub to_call: Sender<Call>,
}

pub struct Call {
    pub request: Request,
    pub reply: oneshot::Sender<Answer>,
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("crdbook", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        // A model sees the result of a tool and can try again, but it may never see an error of the protocol.
        let answer = match Request::parse(&call.name, call.arguments.unwrap_or_default()) {
            Ok(request) => self.ask(request).await?,
            Err(error) => Answer::refusal(&error.into()).page(1),
        };

        let content = vec![ContentBlock::text(answer.text)];
        Ok(CallToolResponse::Complete(if answer.is_refusal {
            CallToolResult::error(content)
        } else {
            CallToolResult::success(content)
        }))
    }
}

impl Handler {
    async fn ask(&self, request: Request) -> Result<Answer, ErrorData> {
        let (reply, answer) = oneshot::channel();
        // If the other thread is gone, the call is dropped, and waiting for its answer fails.
        self.to_call.send(Call { request, reply }).ok();

        let ended = |_| ErrorData::internal_error("the server is ending", None);
        answer.await.map_err(ended)
    }
}
