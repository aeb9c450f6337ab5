// Be a host with the official TypeScript client. Arguments: MODE, then a URL and a key, or a command line.
// The mode `legacy` is version 1 of the SDK, and `auto` is version 2.
const [mode, target, ...rest] = process.argv.slice(2);
const sdk = Object.assign({}, ...(mode === "legacy"
  ? ["index", "stdio", "streamableHttp"].map((part) => `@modelcontextprotocol/sdk/client/${part}.js`)
  : ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"]).map((name) => require(name)));

async function main() {
  const client = new sdk.Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(target.startsWith("http")
    ? new sdk.StreamableHTTPClientTransport(new URL(target), { requestInit: { headers: { Authorization: `Bearer ${rest[0]}` } } })
    : new sdk.StdioClientTransport({ command: target, args: rest, env: process.env }));
  if (mode === "auto") console.log("revision", client.getNegotiatedProtocolVersion());
  console.log("tools", ...(await client.listTools()).tools.map((tool) => tool.name));
  const options = { onprogress: ({ message }) => console.log("progress", message) };
  for (const [name, args] of JSON.parse(process.env.CALLS)) {
    const result = await client.callTool({ name, arguments: args }, ...(mode === "legacy" ? [undefined, options] : [options]));
    console.log(name, result.isError ? "error" : "ok", JSON.stringify(result));
  }
  await client.close();
}

main();
