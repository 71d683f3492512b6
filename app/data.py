from triggerscope.dashboard import text

text.title("Data")
