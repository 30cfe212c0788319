- id: orikaeshi
  name: Orikaeshi
  description: Find the sentences that machine translation will get wrong.
  # The installed command, since a second copy of another version would migrate the same data folder.
  language: system
  entry: orikaeshi lint
  files: '(?i)\.(md|markdown|html?|xhtml|docx|pptx)$'
  require_serial: true
