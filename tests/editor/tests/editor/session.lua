-- Edits the package's shaders as a user would. Nothing is saved.

local function await(what, test)
  assert(vim.wait(120000, test, 10), 'waited in vain for ' .. what)
end

local function has_line(buffer, text)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
  return table.concat(lines, '\n'):find(text, 1, true) ~= nil
end

local function open(file)
  vim.cmd.edit(file)
  await('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
end

vim.cmd('filetype on')
open('shaders/built/marble.hlsl')
vim.fn.search('tiling_noise')
vim.lsp.buf.definition()
await('the library', function() return vim.fn.expand('%:t') == 'noise.hlsli' end)
assert(vim.fn.expand('<cword>') == 'tiling_noise')

open('shaders/lit.frag')
vim.fn.append(vim.fn.search('color = vec4') - 1, '\t/* 🌞 */ sum *= 1 / 2;')
await('the lint', function() return #vim.diagnostic.get(0) == 1 end)
local lint = vim.diagnostic.get(0)[1]
assert(lint.code == 'integer_division')
vim.api.nvim_win_set_cursor(0, { lint.lnum + 1, lint.col })
vim.lsp.buf.code_action({ apply = true })
await('the fix', function() return has_line(0, '🌞 */ sum *= 1.0 / 2;') end)
await('silence', function() return #vim.diagnostic.get(0) == 0 end)

vim.fn.search('height')
vim.lsp.buf.rename('altitude')
await('the new name', function() return has_line(0, 'light.altitude') end)
await('the header', function() return has_line(vim.fn.bufnr('light.glsl'), 'float altitude;') end)
print('all done')
