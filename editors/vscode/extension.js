const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("shader-lsp").get("path");
  const documentSelector = ["glsl", "hlsl"].flatMap((language) => [
    { language, scheme: "file" },
    { language, scheme: "untitled" },
  ]);
  client = new LanguageClient("shader-lsp", { command }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
