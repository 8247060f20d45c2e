# main, 2024-06-11
release: "4.17"
commit: 7570784004e8e508230d9108485a7c137e27fe5b
earlyTemplates: true
