format_version: 1
title: Paper
rater: Reviewer
questions:
  Code released:
  Funded by the vendor: {pass: ["no"], fail: ["yes"]}
  Q1: {pass: ["2"], partial: ["1"], fail: ["0"], category: design}
reasons: {Q1: Why Q1}
flags: [Red flags]
