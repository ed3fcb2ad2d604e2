choose_preferred_state:
  fields:
    config_entry_id: &room
      required: true
      selector:
        config_entry:
          integration: druthers
    controls: &controls
      selector:
        entity:
          multiple: true
    apply:
      default: true
      selector:
        boolean:
    what_if:
      collapsed: true
      fields:
        assume: &assume
          example: "weather.home: rainy"
          selector:
            object:
        at: &at
          selector:
            datetime:
        alternatives:
          default: 0
          selector:
            number: { min: 0, max: 20, mode: box }
        ranking: &ranking
          default: cp_net
          selector:
            select:
              translation_key: ranking
              options: [cp_net, possibilistic]

compare_outcomes:
  fields:
    config_entry_id: *room
    a: &first
      required: true
      example: "cover.blinds: closed"
      selector:
        object:
    b: &second
      required: true
      example: "cover.blinds: open"
      selector:
        object:
    what_if:
      collapsed: true
      fields:
        assume: *assume
        at: *at
        ranking: *ranking

record_preference:
  fields:
    config_entry_id: *room
    a: *first
    b: *second
    relation:
      default: better
      selector:
        select:
          translation_key: relation
          options: [better, worse, indifferent, incomparable]
    what_if:
      collapsed: true
      fields:
        assume: *assume
        at: *at

learn:
  fields:
    config_entry_id: *room
    method:
      selector:
        select:
          translation_key: method
          options: [replay, sat]

get_journal:
  fields:
    config_entry_id: *room
    start: *at
    end: *at
    everyone: &off_by_default
      default: false
      selector:
        boolean:

forget:
  fields:
    config_entry_id: *room
    habit: &optional_text
      selector:
        text:
    override: *optional_text
    start: *at
    end: *at
    everything: *off_by_default

relabel:
  fields:
    config_entry_id: *room
    who:
      example: automation.hall_button
      selector:
        text:
    change: *optional_text
    as:
      required: true
      selector:
        select:
          translation_key: origin
          options: [person, machine]

import_history:
  fields:
    config_entry_id: *room
    days:
      default: 56
      selector:
        number: { min: 1, max: 56, mode: box }

export_model:
  fields:
    config_entry_id: *room

import_model:
  fields:
    config_entry_id: *room
    model:
      required: true
      example: "preferences: [{control: cover.blinds, order: [closed, open]}]"
      selector:
        object:

pin:
  fields:
    config_entry_id: *room
    habit: &required_text
      required: true
      selector:
        text:

answer_suggestion:
  fields:
    config_entry_id: *room
    suggestion: *required_text
    accept:
      required: true
      default: true
      selector:
        boolean:

undo:
  fields:
    config_entry_id: *room

release_hold:
  fields:
    config_entry_id: *room
    controls: *controls

suspend_limit:
  fields:
    config_entry_id: *room
    limit: *required_text
    duration:
      default: { hours: 1, minutes: 0, seconds: 0 }
      selector:
        duration:
          enable_day: true
