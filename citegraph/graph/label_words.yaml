# Words that tell a reader nothing about a community. Plurals are matched too.

# These end a phrase, and are never part of a label.
filler: >
  a about above across after against all almost alone along also am among an and any are around as at
  be because been before behind being below best better between beyond both but by
  can cannot can't could did do does doesn't doing don't down during each either enough even ever
  every far few first for from further get go good great had has have he her here his how i if in
  inside into is isn't it it's its just know less let let's like make makes making many may me meet
  might more most much must my need never new next no non not novel now of off on once one only onto
  or other our out over own per really second shall she should so some still such than that the
  their them then there these they think this those three through thy to too toward towards two
  under until up upon us use used using versus very via vs was way we well were what when where
  whether which while who whom whose why will with within without would yet you your
  al et arxiv preprint proceedings workshop conference journal volume part version edition
  large large-scale llm llm's llm-based llm-powered llm-driven lm based powered driven
  accelerating achieving adapting addressing advancing analysing analyzing applying assessing
  augmenting automating balancing benchmarking boosting breaking bridging building characterizing combining
  comparing creating defending demystifying designing detecting developing discovering eliciting
  empowering enabling enhancing estimating evaluating examining explaining exploiting exploring
  extending extracting finding generating harnessing identifying improving incentivizing
  introducing investigating leveraging measuring mitigating navigating optimizing predicting
  quantifying reducing rethinking revealing revisiting solving studying surveying teaching
  uncovering unleashing unlocking unveiling
  actually advanced comprehensive effective empirical enhanced improve improved recent simple systematic
  unified various elicit enable help lead matter
  advance approach case challenge direction effect future impact insight introduction investigation
  lesson method opportunity overview paper perspective report result role study survey technical
  technique

# These can be part of a phrase, but a phrase needs a word that is on neither list.
common: >
  ability accurate adaptive agent ai algorithm analysis application artificial assessment automated
  automatic benchmark big capability comparison data dataset deep design efficient evaluation fast
  foundation framework general generation generative high human information intelligence language
  learner learning machine model modeling modelling natural network neural open open-source
  performance practical pre-trained pretrained problem process processing quality real real-world
  research review robust scalable scale small system task text tool training understanding work
