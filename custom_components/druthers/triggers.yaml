override:
  fields:
    config_entry_id: &room
      selector:
        config_entry:
          integration: druthers

suggestion:
  fields:
    config_entry_id: *room

limit:
  fields:
    config_entry_id: *room
    type:
      selector:
        select:
          translation_key: limit_event
          multiple: true
          mode: list
          options: [corrected, breach, clash, unknown_input, unavailable, failed, repeated]
    limit:
      selector:
        text:
