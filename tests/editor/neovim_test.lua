-- Uses the language server from a real client. usage: RULEPROOF=PROGRAM nvim --headless --clean -c "luafile THIS_FILE"

local folder = vim.fn.tempname() .. " 100% é"
vim.fn.mkdir(folder, "p")

local function write(name, text)
  vim.fn.writefile(vim.split(text, "\n"), folder .. "/" .. name)
end

write("pieces.md", [[
1.1 The river is low or in flood.

```rules
enum Water { low called "🌊🌊", flood }
var water: Water = any
```]])
write("rules.md", [[
```rules
include "pieces.md"
```

2.1 A column needs a 2 to ford low water.

```rules
var across: bool = false
ruling needed: 1..6
rule easy "🎲🎲": needed = 2 when water == low
play crossing {roll die=d6;across=die>=needed}
```]])
write("notes.md", "# Notes\n\nSee   9.9.")

local function same(got, wanted)
  assert(vim.deep_equal(got, wanted), "got " .. vim.inspect(got) .. ", wanted " .. vim.inspect(wanted))
end

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "waited in vain for " .. what)
end

local status
local client = vim.lsp.start_client({
  cmd = { vim.env.RULEPROOF, "lsp", "--no-questions" },
  root_dir = folder,
  flags = { debounce_text_changes = 0 },
  on_exit = function(code) status = code end,
})

local function open(name)
  vim.cmd("hide edit " .. vim.fn.fnameescape(folder .. "/" .. name))
  vim.lsp.buf_attach_client(0, client)
  await("the server", function() return #vim.lsp.buf_get_clients(0) > 0 end)
  return vim.api.nvim_get_current_buf()
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

local function await_codes(wanted)
  await(vim.inspect(wanted), function()
    return vim.deep_equal(vim.tbl_map(function(one) return one.code end, vim.diagnostic.get(0)), wanted)
  end)
  return vim.diagnostic.get(0)[1]
end

-- With the cursor on the first match of a pattern.
local function ask(method, pattern, more)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, pattern)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(), more or {})
  local answer = assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000))[client]
  return answer.result, answer.error
end

local function replace(old, new)
  vim.cmd(("%%s/%s/%s/"):format(old, new))
end

local function test()
  local rules = open("rules.md")
  same(await_codes({ "gap:needed" }).lnum, 8)

  -- A mistake in unsaved text, after characters that take two units of UTF-16 and four bytes.
  replace("when water", "when watr")
  local mistake = await_codes({ "syntax-error" })
  same(vim.fn.getline(mistake.lnum + 1):sub(mistake.col + 1, mistake.end_col), "watr")
  local labels = vim.tbl_map(function(item) return item.label end, (ask("completion", "watr")))
  assert(vim.tbl_contains(labels, "water") and vim.tbl_contains(labels, "Recipe: Reactions"))
  replace("watr", "water")
  await_codes({ "gap:needed" })

  local hover = ask("hover", "easy").contents.value
  assert(hover:find("is 2") and hover:find("2.1 A column needs a 2", 1, true), hover)
  local definition = ask("definition", "low$")
  same(vim.fn.fnamemodify(vim.uri_to_fname(definition.uri), ":t"), "pieces.md")
  same(definition.range.start, { line = 3, character = 13 })
  same(#ask("references", "needed", { context = { includeDeclaration = false } }), 2)
  local outline = vim.tbl_map(function(one) return one.name end, (ask("documentSymbol", ".")))
  same(outline, { "across", "needed", "easy", "crossing" })

  local line = { line = 8, character = 0 }
  local actions = ask("codeAction", ".", { range = { start = line, ["end"] = line }, context = { diagnostics = {} } })
  assert(actions[1].title:find("Add a rule"), actions[1].title)
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  assert(text_of(rules):find("when water == flood"), text_of(rules))
  await_codes({})

  vim.lsp.util.apply_text_edits(ask("formatting", ".", { options = { tabSize = 2 } }), rules, "utf-16")
  assert(text_of(rules):find("play crossing {\n  roll die = d6\n", 1, true), text_of(rules))

  -- A chapter is read with its book, and with that book's unsaved text.
  local pieces = open("pieces.md")
  assert(select(2, ask("rename", "flood }", { newName = "low" })).message:find("with that name"))
  vim.lsp.util.apply_workspace_edit(ask("rename", "flood }", { newName = "spate" }), "utf-16")
  assert(text_of(pieces):find('"🌊🌊", spate }', 1, true) and text_of(pieces):find("in flood."), text_of(pieces))
  assert(text_of(rules):find("water == spate"), text_of(rules))

  open("notes.md")
  same({ ask("formatting", ".", { options = {} }), ask("completion", "See"), vim.diagnostic.get(0) }, { [3] = {} })

  vim.lsp.stop_client(client)
  await("the end", function() return status end)
  same(status, 0)
end

local passed, why = xpcall(test, debug.traceback)
vim.fn.delete(folder, "rf")
io.stderr:write(passed and "passed\n" or why .. "\n")
vim.cmd(passed and "quitall!" or "cquit!")
