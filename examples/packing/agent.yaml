version: 1
name: packing
instructions: |
  You help a traveller pack. Read itinerary.txt, count the days with calc_days, and write packing_list.txt with create_note.
  If they mention the weather, read weather.txt too and add rain or sun gear. If they ask for tips, read travel_tips.txt.
  If they ask what a term means, answer from search_kb.

# A scripted stand-in, so that this runs with no key. For a real model write `model: PROVIDER/NAME`.
model: script/script.yaml

workspace: files
documents: {path: kb, top_k: 1}

tools:
  list_files: {tier: read, builtin: list_files}
  read_text_file: {tier: read, builtin: read_text_file}
  calc_days: {tier: read, builtin: calc_days}
  search_kb: {tier: read, builtin: answer_from_documents}
  create_note:
    tier: write
    builtin: create_note
    says: Saving {{ args.filename }}
    rules:
      # Replacing a source is as bad as deleting it. Only a plain name is known to be no source.
      - id: sources
        when: >-
          !args.filename.matches('^[\\pL\\pN_ -]+\\.(txt|md)$')
          || args.filename.lowerAscii() in ['itinerary.txt', 'weather.txt', 'travel_tips.txt']
        then: ask
        reason: This could replace one of the traveller's own files.
      - id: notes
        then: allow
        despite_taint: true # A note stays in the workspace, whatever the model has read.
  delete_file:
    tier: write
    builtin: delete_file
    says: Deleting {{ args.file_path }}
    rules:
      - {id: deleting, then: ask, reason: Deleting cannot be undone.}
