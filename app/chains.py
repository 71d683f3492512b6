from triggerscope.charts.chain_graph import ChainGraph
from triggerscope.dashboard import chains, text
from triggerscope.dashboard.page import Page

page = Page.begin("Chains", filters=("period", "platform", "workspace"))
links = page.read("chain_links")
graph = ChainGraph(links)
text.answer(chains.answer(graph))

chains.show_chain(page, links, graph)
page.table("Waits between links", "chain_waits", empty="No run followed another job's completion in this period.")
page.table("From start to finish", "chain_durations", empty="No chain of job completions ran in this period.")
