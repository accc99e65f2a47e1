format_version: 1
name: short
version: 2
questions:
  artifacts:
    code_released: Is the code public?
    data_released: Is the data public?
  scope:
    limitations: Are limitations stated?
    bounded: {ask: "Are the conclusions bounded?", whole_paper: true}
  people:
    ethics: Was there an ethics review?
