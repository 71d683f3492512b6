from triggerscope.cli import main

main()
